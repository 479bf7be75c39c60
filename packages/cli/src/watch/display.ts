import { isKeyRelease, ProcessTerminal, TUI } from '@earendil-works/pi-tui';
import { fit } from './style.js';

const alternateScreen = { enter: '\x1b[?1049h\x1b[2J', leave: '\x1b[?1049l' };

/**
 * The terminal while the dashboard has it. The library reads the keys and edits text, but draws below the shell's prompt,
 * so this draws the whole screen in its place.
 */
export class Display extends TUI {
  readonly #draw: (columns: number, rows: number) => string[];
  readonly #onInput: (data: string) => void;
  #shown: string[] = [];
  #isOn = false;
  #isDue = false;

  constructor(draw: (columns: number, rows: number) => string[], onInput: (data: string) => void) {
    super(new ProcessTerminal());
    this.#draw = draw;
    this.#onInput = onInput;
  }

  override start(): void {
    this.#isOn = true;
    this.terminal.write(alternateScreen.enter);
    this.terminal.hideCursor();
    this.terminal.start(
      (data) => isKeyRelease(data) || this.#onInput(data),
      () => this.requestRender(true),
    );
    this.requestRender(true);
  }

  override stop(): void {
    if (!this.#isOn) return;
    this.#isOn = false;
    this.terminal.stop();
    this.terminal.showCursor();
    this.terminal.write(alternateScreen.leave);
  }

  override requestRender(isWhole = false): void {
    if (isWhole) this.#shown = [];
    if (this.#isDue) return;
    this.#isDue = true;
    setImmediate(() => {
      this.#isDue = false;
      if (this.#isOn) this.#paint();
    });
  }

  #paint(): void {
    const { columns, rows } = this.terminal;
    const lines = this.#draw(columns, rows).slice(0, rows);
    const changes = lines
      .map((line, row) => (line === this.#shown[row] ? '' : `\x1b[${row + 1}H${fit(line, columns)}\x1b[0m`))
      .join('');
    this.#shown = lines;
    if (changes) this.terminal.write(changes);
  }
}
