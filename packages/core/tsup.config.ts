import { writeFileSync } from 'node:fs';
import { bundle } from '../../tsup.base.js';
import { teamJsonSchema } from './src/team/schema.js';

const published = { index: 'src/index.ts', adapter: 'src/adapter/index.ts' };

export default bundle({
  entry: { ...published, monitor: 'src/monitor/main.ts' },
  dts: { entry: published },
  onSuccess: async () => writeFileSync('mam.schema.json', `${JSON.stringify(teamJsonSchema(), null, 2)}\n`),
});
