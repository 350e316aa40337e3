/** Each part's middle and size, about the hips; then the part that it hangs from, the hinge's place, and its limits. */
export const RAGDOLL = [
  [0, -20, 20, 40],
  [0, -51, 18, 20, 0, 0, -40, -0.6, 0.6],
  ...[-1, 1].flatMap((side, which) => [
    [22 * side, -35, 24, 8, 0, 10 * side, -35, -1.5, 1.5],
    [46 * side, -35, 24, 8, 2 + 4 * which, 34 * side, -35, side < 0 ? 0 : -2.2, side < 0 ? 2.2 : 0],
    [6 * side, 14, 9, 28, 0, 6 * side, 0, -1.2, 1.2],
    [6 * side, 42, 9, 28, 4 + 4 * which, 6 * side, 28, 0, 2.2],
  ]),
];
