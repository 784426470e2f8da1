// The lessons in JavaScript. The specification is ../porting.md.
//
//   python3 -m logreg_ref check-port -- node docs/ports/port.js
"use strict";

// Lesson 1: successes for each failure. Dividing by 0 gives Infinity.
const odds = (p) => p / (1 - p);

// Lesson 2: the log of the odds, and the way back.
function logit(p) {
  if (p < 0.25) return Math.log(odds(p));
  return Math.log1p((2 * p - 1) / (1 - p));
}

function sigmoid(z) {
  if (z >= 0) return 1 / (1 + Math.exp(-z));
  return Math.exp(z) / (Math.exp(z) + 1);
}

function logSigmoid(z) {
  if (z >= 0) return -Math.log1p(Math.exp(-z));
  return z - Math.log1p(Math.exp(z));
}

// Lesson 3: a model is { bias, weights }, and a row is { x, y }.
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const score = (model, x) => sum(model.weights.map((w, j) => w * x[j])) + model.bias;

// Lesson 4: the probability of one label.
const bernoulliPmf = (y, p) => (y === 1 ? p : 1 - p);

// Lesson 5: minus its log, without ever computing p.
const crossEntropyFromScore = (y, z) => -logSigmoid(y === 1 ? z : -z);

function meanLoss(model, rows) {
  return mean(rows.map(({ x, y }) => crossEntropyFromScore(y, score(model, x))));
}

// Lesson 6: the mean of p - y for the bias, then of (p - y) x for each weight.
const residual = (y, z) => (y === 1 ? -sigmoid(-z) : sigmoid(z));

function gradient(model, rows) {
  const residuals = rows.map(({ x, y }) => residual(y, score(model, x)));
  const slope = (j) => mean(rows.map(({ x }, i) => residuals[i] * x[j]));
  return [mean(residuals), ...model.weights.map((_, j) => slope(j))];
}

// Lesson 7: every parameter moves at once, by slopes measured at the old model.
function descend(model, rows, rate, steps) {
  for (let step = 0; step < steps; step++) {
    const [biasSlope, ...slopes] = gradient(model, rows);
    model = {
      bias: model.bias - rate * biasSlope,
      weights: model.weights.map((w, j) => w - rate * slopes[j]),
    };
  }
  return model;
}

// The protocol.
function problem([d, m, bias, ...rest]) {
  const weights = rest.splice(0, d);
  const rows = Array.from({ length: m }, () => ({ x: rest.splice(0, d), y: rest.shift() }));
  return [{ bias, weights }, rows];
}

function reply(operation, numbers) {
  const [first, second, ...rest] = numbers;
  switch (operation) {
    case "odds": return [odds(first)];
    case "logit": return [logit(first)];
    case "sigmoid": return [sigmoid(first)];
    case "log_sigmoid": return [logSigmoid(first)];
    case "bernoulli_pmf": return [bernoulliPmf(first, second)];
    case "cross_entropy_from_score": return [crossEntropyFromScore(first, second)];
    case "mean_loss": return [meanLoss(...problem(numbers))];
    case "gradient": return gradient(...problem(numbers));
    case "descend": {
      const model = descend(...problem(rest), first, second);
      return [model.bias, ...model.weights];
    }
    default: return ["skip"];
  }
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [id, operation, , ...numbers] = line.split(" ");
  console.log([id, ...reply(operation, numbers.map(Number))].join(" "));
});
