"""HTTP. A route parses, calls the layers below and serialises."""
