import { extname } from 'node:path';
import { lintSource } from '@secretlint/core';
import { rules as recommended } from '@secretlint/secretlint-rule-preset-recommend';

type Rules = Parameters<typeof lintSource>[0]['options']['config']['rules'];

// A comment in the file must not switch the scanner off, since the file's author is who is being checked.
const rules = recommended
  .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
  .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } })) as Rules;

export interface Secret {
  /** Such as `github`. */
  kind: string;
  line: number;
  text: string;
}

export async function findSecrets(path: string, content: string): Promise<Secret[]> {
  const { messages } = await lintSource({
    source: { filePath: path, ext: extname(path), content, contentType: 'text' },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return messages.map(({ ruleId, loc, range }) => ({
    kind: ruleId.replace('@secretlint/secretlint-rule-', ''),
    line: loc.start.line,
    text: content.slice(...range),
  }));
}
