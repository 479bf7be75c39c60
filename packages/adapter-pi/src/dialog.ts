import {
  type Activity,
  arrowChoices,
  type Choice,
  type Dialog,
  type PaneContext,
  withMeanings,
} from '@multi-agent-mux/core/adapter';
import { boundKeys } from './config.js';
import { reportOf } from './pane.js';
import { allowing, refusing } from './report.js';
import { distrustOnce, selectorOn, trustOnce } from './screen.js';

function choicesOf(context: PaneContext, labels: readonly string[], selected: number): Choice[] {
  const [[up = 'Up'] = [], [down = 'Down'] = [], confirm = ['Enter' as const]] = ['up', 'down', 'confirm'].map(
    (action) => boundKeys(context, `tui.select.${action}`),
  );
  return arrowChoices(labels, selected, [up, down]).map(({ label, keys = [] }) => ({
    label,
    keys: [...keys.slice(0, -1), ...confirm],
  }));
}

function startupDialog(context: PaneContext): Dialog | undefined {
  const selector = selectorOn(context.pane);
  if (!selector) return undefined;
  const choices = choicesOf(context, selector.labels, selector.selected);
  const meanings = { yes: trustOnce, no: distrustOnce };
  return { text: selector.text, choices: withMeanings(choices, meanings), isCut: selector.isCut };
}

export function dialogOf(context: PaneContext, { dialog }: Activity): Dialog | undefined {
  const { state = 'starting', prompt } = reportOf(context) ?? {};
  if (state === 'starting') return startupDialog(context);
  const { text, labels = [], selected = -1, instance } = prompt ?? {};
  if (!text) return undefined;
  const meanings = dialog === 'permission' ? { yes: allowing, no: refusing } : {};
  return { text, choices: withMeanings(choicesOf(context, labels, selected), meanings), instance };
}
