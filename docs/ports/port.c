/* The lessons in C99. The specification is ../porting.md.
 *
 *   gcc -O2 -o port docs/ports/port.c -lm
 *   python3 -m logreg_ref check-port -- ./port
 */
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Lesson 1: successes for each failure. Dividing by 0 gives infinity. */
static double odds(double p) { return p / (1 - p); }

/* Lesson 2: the log of the odds, and the way back. */
static double logit(double p) {
    if (p < 0.25) return log(odds(p));
    return log1p((2 * p - 1) / (1 - p));
}

static double sigmoid(double z) {
    if (z >= 0) return 1 / (1 + exp(-z));
    return exp(z) / (exp(z) + 1);
}

static double log_sigmoid(double z) {
    if (z >= 0) return -log1p(exp(-z));
    return z - log1p(exp(z));
}

/* Lesson 3: a model is b, w1 ... wd. A row is x1 ... xd, y. */
typedef struct { int d, m; double *model, *rows; } Problem;

static const double *row(Problem p, int i) { return p.rows + i * (p.d + 1); }

static double score(Problem p, const double *x) {
    double z = 0;
    for (int j = 0; j < p.d; j++) z += p.model[1 + j] * x[j];
    return z + p.model[0];
}

/* Lesson 4: the probability of one label. */
static double bernoulli_pmf(double y, double p) { return y == 1 ? p : 1 - p; }

/* Lesson 5: minus its log, without ever computing p. */
static double cross_entropy_from_score(double y, double z) {
    return -log_sigmoid(y == 1 ? z : -z);
}

static double mean_loss(Problem p) {
    double total = 0;
    for (int i = 0; i < p.m; i++) {
        const double *x = row(p, i), y = x[p.d];
        total += cross_entropy_from_score(y, score(p, x));
    }
    return total / p.m;
}

/* Lesson 6: the mean of p - y for the bias, then of (p - y) x for each weight. */
static double residual(double y, double z) { return y == 1 ? -sigmoid(-z) : sigmoid(z); }

static void gradient(Problem p, double *slopes) {
    for (int j = 0; j <= p.d; j++) slopes[j] = 0;
    for (int i = 0; i < p.m; i++) {
        const double *x = row(p, i), y = x[p.d];
        double share = residual(y, score(p, x)) / p.m;
        slopes[0] += share;
        for (int j = 0; j < p.d; j++) slopes[1 + j] += share * x[j];
    }
}

/* Lesson 7: every parameter moves at once, by slopes measured at the old model. */
static void descend(Problem p, double rate, int steps) {
    double slopes[1 + p.d];
    for (int step = 0; step < steps; step++) {
        gradient(p, slopes);
        for (int j = 0; j <= p.d; j++) p.model[j] -= rate * slopes[j];
    }
}

/* The protocol. */
static Problem problem(double *v) { return (Problem){v[0], v[1], v + 2, v + 3 + (int)v[0]}; }

static void put(double value) { printf(" %.17g", value); }

static void reply(const char *op, double *v) {
    if (!strcmp(op, "odds")) put(odds(v[0]));
    else if (!strcmp(op, "logit")) put(logit(v[0]));
    else if (!strcmp(op, "sigmoid")) put(sigmoid(v[0]));
    else if (!strcmp(op, "log_sigmoid")) put(log_sigmoid(v[0]));
    else if (!strcmp(op, "bernoulli_pmf")) put(bernoulli_pmf(v[0], v[1]));
    else if (!strcmp(op, "cross_entropy_from_score")) put(cross_entropy_from_score(v[0], v[1]));
    else if (!strcmp(op, "mean_loss")) put(mean_loss(problem(v)));
    else if (!strcmp(op, "gradient")) {
        Problem p = problem(v);
        double slopes[1 + p.d];
        gradient(p, slopes);
        for (int j = 0; j <= p.d; j++) put(slopes[j]);
    } else if (!strcmp(op, "descend")) {
        Problem p = problem(v + 2);
        descend(p, v[0], v[1]);
        for (int j = 0; j <= p.d; j++) put(p.model[j]);
    } else printf(" skip");
}

int main(void) {
    char id[64], op[64];
    double numbers[1000];
    int count;
    while (scanf("%63s %63s %d", id, op, &count) == 3) {
        for (int k = 0; k < count; k++)
            if (k == 1000 || scanf("%lf", &numbers[k]) != 1) return 1;
        printf("%s", id);
        reply(op, numbers);
        printf("\n");
    }
    return 0;
}
