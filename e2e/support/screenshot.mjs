import stringWidth from 'string-width';
import { paneFrom } from '../../packages/core/dist/screen.js';

const cell = { width: 8.4, height: 18 };
const margin = 12;

/** The terminal's basic red, green and cyan, as usual themes show them. */
const themes = {
  dark: { ground: '#1c1f26', ink: '#d8dce3', '#cd0000': '#ff7b72', '#00cd00': '#7ee787', '#00cdcd': '#56d4dd' },
  light: { ground: '#ffffff', ink: '#1f2328', '#cd0000': '#cf222e', '#00cd00': '#116329', '#00cdcd': '#1b7c83' },
};

const escaped = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Neighbouring cells of one style. Each run has its own place, so the columns line up in any font. */
function runsOf(cells) {
  const runs = [];
  for (const { text, column, ...style } of cells) {
    const last = runs.at(-1);
    if (last && JSON.stringify(last.style) === JSON.stringify(style) && last.column + stringWidth(last.text) === column)
      last.text += text;
    else runs.push({ text, column, style });
  }
  return runs;
}

function drawRun({ text, column, style }, row, theme) {
  const [x, y, width] = [margin + column * cell.width, margin + row * cell.height, stringWidth(text) * cell.width].map(
    (value) => value.toFixed(1),
  );
  const ink = theme[style.foreground] ?? style.foreground ?? theme.ink;
  const ground = style.inverse
    ? `<rect x="${x}" y="${y}" width="${width}" height="${cell.height}" fill="${ink}"/>`
    : '';
  const looks = `fill="${style.inverse ? theme.ground : ink}"${style.bold ? ' font-weight="bold"' : ''}${style.faint ? ' opacity="0.6"' : ''}`;
  return (
    ground +
    (text.trim() && `<text x="${x}" y="${Number(y) + 14}" textLength="${width}" ${looks}>${escaped(text)}</text>`)
  );
}

/** What a terminal shows, as SVG. */
export async function screenshotOf(terminal, { columns, rows }, theme = themes.dark) {
  const { lines } = await paneFrom('', { styled: await terminal.tmux('capture-pane', '-p', '-e', '-N'), rows });
  const [width, height] = [Math.ceil(columns * cell.width + 2 * margin), rows * cell.height + 2 * margin];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="Menlo, 'DejaVu Sans Mono', Consolas, monospace" font-size="14" xml:space="preserve">`,
    '<title>A terminal that shows mam watch</title>',
    `<rect width="100%" height="100%" rx="8" fill="${theme.ground}"/>`,
    ...lines.map(({ cells }, row) =>
      runsOf(cells)
        .map((run) => drawRun(run, row, theme))
        .join(''),
    ),
    '</svg>\n',
  ].join('\n');
}
