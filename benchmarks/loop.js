/** The baseline for a million iterations: the textbook loop, one pass over the rows for each parameter. */

const [xs, ys, count] = JSON.parse(process.argv[2]);
const predict = (theta, x) => theta[0] + theta[1] * x;

function step(theta) {
  const next = [];
  for (let j = 0; j < theta.length; j++) {
    let sum = 0;
    for (let i = 0; i < xs.length; i++) sum += (predict(theta, xs[i]) - ys[i]) * (j ? xs[i] : 1);
    next[j] = theta[j] - (0.0001 * sum) / xs.length;
  }
  return next;
}

const start = performance.now();
let theta = [0, 0];
for (let k = 0; k < count; k++) theta = step(theta);
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, theta }));
