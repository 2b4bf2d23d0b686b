// Package conformance has only tests. They hold every back end to answers that no renderer of ours made: published
// projections, closed forms and brute force. Twins can agree and both be wrong.
package conformance
