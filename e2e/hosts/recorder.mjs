// A raw-mode program that takes bracketed pastes, and appends every byte of its input to a file.
import { appendFileSync } from 'node:fs';

process.stdin.setRawMode(true).on('data', (bytes) => appendFileSync(process.argv[2], bytes));
process.stdout.write('\x1b[?2004h\x1b]2;A title\x07\x1b[31mready\x1b[0m\n');
