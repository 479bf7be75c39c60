import { describeConformance } from '@multi-agent-mux/testkit/conformance';
import { parrot } from './subject.js';

describeConformance(parrot);
