/** @typedef {import('./types.js').Target} Target */
/** @typedef {{ engine: string, name: string, report: import('./types.js').Report }} Result */

/** Three significant digits, or all the digits of a larger number. @param {number} value */
export function figure(value) {
  if (!Number.isFinite(value)) return 'not run';
  return value.toLocaleString(
    'en',
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

/** A Markdown table, padded so that it also reads well in a terminal. @param {string[][]} lines The head comes first. */
function table(lines, textColumns = 1) {
  const widths = lines[0].map((_, i) => Math.max(3, ...lines.map((line) => line[i].length)));
  const rule = widths.map((width, i) => '-'.repeat(width - 1) + (i < textColumns ? '-' : ':'));
  /** @param {string} cell @param {number} i */
  const pad = (cell, i) => (i < textColumns ? cell.padEnd(widths[i]) : cell.padStart(widths[i]));
  return [lines[0], rule, ...lines.slice(1)].map((line) => `| ${line.map(pad).join(' | ')} |`).join('\n');
}

/** @param {Target} target */
const isMet = (target) => ('atLeast' in target ? target.value >= target.atLeast : target.value <= target.atMost);

/** @param {Target} target */
const bound = (target) => ('atLeast' in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`);

/** A target that needs a peer has no value when the peers are left out. @param {Result} result */
const targetsOf = ({ report }) => report.targets.filter(({ value }) => Number.isFinite(value));

/** @param {Result} result */
export function sceneSection(result, withVerdicts = true) {
  const { about, head, rows, notes = [] } = result.report;
  const verdicts = targetsOf(result).map(
    (target) =>
      `- ${figure(target.value)} ${target.claim} (target: ${bound(target)}${isMet(target) ? '' : ', MISSED'})`,
  );
  return [
    `#### \`${result.name}\``,
    [about, ...notes].join(' '),
    table([head, ...rows.map(([label, ...cells]) => [label, ...cells.map(figure)])]),
    ...(withVerdicts && verdicts.length > 0 ? [verdicts.join('\n')] : []),
  ].join('\n\n');
}

/** What a scene is, and what each engine measured in it, without the targets. @param {Result[]} results Of one scene. */
export function sceneSummary(results) {
  const lines = results.map((result) => {
    const figures = targetsOf(result).map(({ value, claim }) => `${figure(value)} ${claim}`);
    return `  - ${result.engine[0].toUpperCase()}${result.engine.slice(1)}: ${figures.join('; ')}.`;
  });
  return [`- \`${results[0].name}\`. ${results[0].report.about}`, ...lines].join('\n');
}

/** @param {Result[]} results */
export function targetTable(results) {
  const rows = results.flatMap((result) =>
    targetsOf(result).map((target) => [
      `\`${result.name}\``,
      result.engine,
      `${figure(target.value)} ${target.claim}`,
      bound(target),
      isMet(target) ? 'yes' : 'NO',
    ]),
  );
  return table([['Scene', 'Engine', 'Measured', 'Target', 'Met'], ...rows], 5);
}
