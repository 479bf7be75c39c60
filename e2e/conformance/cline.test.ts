import { describeConformance } from '@multi-agent-mux/testkit/conformance';
import { cline } from '../agents/cline.mjs';

describeConformance(cline);
