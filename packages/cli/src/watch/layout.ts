import { visibleWidth } from '@earendil-works/pi-tui';
import type { LoopView } from '@multi-agent-mux/core';
import { loopState, verdictsLine } from '../print/loops.js';
import { brief, cutTo, fittingTable, oneLine } from '../print/table.js';
import type { Feed } from './feed.js';
import type { Row, View } from './rows.js';
import type { Scroller } from './scroller.js';
import { groupOf, groups } from './sessions-view.js';
import { fit, rule, spread, styled, tabs } from './style.js';

/** An agent's pane is 150 columns wide, and what a terminal has beyond that goes to the row's details. */
const sideFrom = 180;
const previewWidth = 151;
const maxRemarks = 3;

export function headerLine(feeds: Feed[], view: string, width: number): string {
  const sessions = feeds
    .flatMap((feed) => feed.sessions ?? [])
    .filter(({ loop, status }) => !loop || status === 'running')
    .map(groupOf);
  const totals = groups.flatMap((group) => {
    const count = sessions.filter((other) => other === group).length;
    if (group !== 'need you') return count > 0 ? `${count} ${group}` : [];
    return count > 0 ? styled('red', styled('bold', `${count} ${count === 1 ? 'needs' : 'need'} you`)) : [];
  });
  const title = feeds.length === 1 ? cutTo(oneLine(feeds[0]?.place.label ?? ''), 20) : 'everywhere';
  return spread(` ${styled('bold', title)}  ${totals.join(' · ')}`, ` ${tabs(['sessions', 'jobs'], view)} `, width);
}

/** Lines below the list, on places that cannot be read and loops that are unfinished. */
export function remarkLines(feeds: Feed[], loops: LoopView[]): string[] {
  const ofPlaces = feeds.flatMap(({ place, trouble, sessions }) =>
    trouble
      ? styled('red', `  ? ${oneLine(`${place.label}: ${trouble}`)}`)
      : sessions
        ? []
        : styled('dim', `  … ${oneLine(place.label)}`),
  );
  const ofLoops = loops.flatMap((loop) => {
    if (loop.state === 'passed' || loop.state === 'cancelled') return [];
    const standing = [
      `round ${loop.round}/${loop.maxRounds}`,
      loopState(loop),
      ...(loop.step === 'review' ? [verdictsLine(loop)] : []),
    ];
    return `  ${styled('dim', 'loop')} ${oneLine(`${brief(loop.title, 30)} · ${standing.filter(Boolean).join(' · ')}`)}`;
  });
  const all = [...ofPlaces, ...ofLoops];
  return all.length > maxRemarks
    ? [...all.slice(0, maxRemarks - 1), styled('dim', `  and ${all.length - maxRemarks + 1} more`)]
    : all;
}

/** The header and as many rows around the selected one as there is room for. */
export function listLines(
  { header, flexible }: View,
  rows: Row[],
  selected: number,
  width: number,
  room: number,
): string[] {
  const from = Math.max(0, Math.min(selected - Math.floor(room / 2), rows.length - room));
  const shown = rows.slice(from, from + room);
  const [heading = '', ...texts] = fittingTable(
    [header, ...shown.map((row) => row.cells())],
    width - 5,
    flexible,
  ).split('\n');
  const lines = shown.map(({ sign, colour }, index) => {
    const isSelected = from + index === selected;
    const line = fit(`${isSelected ? '>' : ' '} ${sign} ${texts[index]}`, width);
    return isSelected ? styled('inverse', line) : styled(colour, line);
  });
  const hidden = rows.length - shown.length;
  return [
    styled('dim', `    ${heading}`),
    ...lines,
    ...(hidden > 0 ? [styled('dim', `    ${from + 1}-${from + shown.length} of ${rows.length}`)] : []),
  ];
}

export function previewLines(row: Row, page: string, scroller: Scroller, width: number, height: number): string[] {
  if (height < 2) return [];
  const hasSide = row.details !== undefined && width >= sideFrom;
  const mainWidth = hasSide ? previewWidth : width;
  const lines = scroller.show(row.pages[page]?.(mainWidth - 2) ?? { lines: [] }, height - 1);
  const side = (hasSide && row.details?.(width - mainWidth - 3)) || [];
  return [
    rule(`${styled('bold', row.title)}  ${tabs(Object.keys(row.pages), page)}`, width, scroller.position),
    ...lines.map((line, index) =>
      hasSide ? `${fit(` ${line}`, mainWidth)}${styled('dim', '│')} ${side[index] ?? ''}` : ` ${line}`,
    ),
  ];
}

/** As many of the hints as fit. Help and quit always do. */
export function footerLine(hints: string[], width: number): string {
  const end = '? help  q quit ';
  const shown = [...hints];
  while (shown.length > 0 && visibleWidth(` ${shown.join('  ')}  ${end}`) > width) shown.pop();
  return styled('dim', spread(` ${shown.join('  ')}`, end, width));
}
