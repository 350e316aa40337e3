/** Words the reasons of cpp/math/failure.hpp, in their order. */
export function describeFailure(failure: number, first: number, second: number): RangeError {
  return new RangeError(
    [
      'circlide ran out of memory, and the call changed nothing. Use fewer bodies, or dispose of worlds you no longer need',
      'The result would have more than 16,777,216 pairs, which is the limit. Use fewer circles or a smaller margin',
      `A polygon crosses itself more than 20,000 times, which is the limit. The edges that start at its points ${first} and ${second} are two that cross`,
    ][failure],
  );
}
