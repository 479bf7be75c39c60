import { describeConformance } from '@multi-agent-mux/testkit/conformance';
import { codex } from '../agents/codex.mjs';

describeConformance(codex);
