import type { TaskView } from '@multi-agent-mux/core';
import { brief, table } from './table.js';

/** Such as `1-4, 7`, for numbers in their order. */
function ranges(numbers: number[]): string[] {
  const starts = numbers.flatMap((number, index) => (numbers[index - 1] === number - 1 ? [] : index));
  return starts.map((start, index) => {
    const end = (starts[index + 1] ?? numbers.length) - 1;
    return end > start ? `${numbers[start]}-${numbers[end]}` : `${numbers[start]}`;
  });
}

/** A task is named by its id, or without one by its row. */
export function taskTable(tasks: TaskView[]): string {
  if (tasks.length === 0) return 'No task is open.';
  const hasId = ({ key, title }: TaskView) => !`${key}`.endsWith(title.normalize());
  const rows = new Map(tasks.flatMap((task, index) => (hasId(task) ? [] : [[task.key, index + 1] as const])));
  function afterText({ after }: TaskView): string {
    const numbers = (after ?? []).flatMap((key) => rows.get(key) ?? []).sort((a, b) => a - b);
    return [...ranges(numbers).map((range) => `#${range}`), ...(after ?? []).filter((key) => !rows.has(key))].join(
      ', ',
    );
  }
  return table([
    ['KEY', 'AFTER', 'TASK'],
    ...tasks.map((task, index) => [
      hasId(task) ? task.key : `#${index + 1}`,
      brief(afterText(task), 60) || null,
      brief(task.title, 100),
    ]),
  ]);
}
