import { describeConformance } from '@multi-agent-mux/testkit/conformance';
import { gemini } from '../agents/gemini.mjs';

describeConformance(gemini);
