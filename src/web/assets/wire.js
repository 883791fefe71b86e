// The connection, which mends itself. `term/browser.rs` is the other end.

/**
 * @typedef {{room: string, is_watching: boolean, is_playing: boolean, is_own_turn: boolean,
 *   columns: number | null}} Stay
 * @typedef {{action: string, label: string}} Button
 * @typedef {{title: string, stay: Stay | null, buttons: Button[], is_steering: boolean,
 *   is_secret: boolean}} Status
 * @typedef {string | ["at", number, number] | ["pen", number | null, number | null, number]
 *   | ["cluster", string, number] | ["clear", number, number]
 *   | ["caret", [number, number] | null]} Drawing
 * @typedef {Drawing | ["status", Status] | ["ring"] | ["copy", string] | ["say", string]
 *   | ["secret"] | ["end", boolean]} Step
 * @typedef {{key: string} | {text: string} | {paste: string} | {field: string} | {line: string}
 *   | {button: string} | {click: [number, number]} | {resize: [number, number]}} Message
 * @typedef {(message: Message) => void} Send
 */

/** The server would end the connection over a message of more than 32 KiB. */
export const LONGEST_TEXT = 4096;
const LONGEST_WAIT_MS = 5000;
const TIME_TO_ANSWER_MS = 3000;

export class Wire {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;

  /**
   * @param {() => Record<string, string>} parameters Where to go, asked at each attempt.
   * @param {(step: Step) => void} onStep
   * @param {(isConnected: boolean) => void} onChange
   */
  constructor(parameters, onStep, onChange) {
    this.parameters = parameters;
    this.onStep = onStep;
    this.onChange = onChange;
  }

  open() {
    this.close();
    const address = `${location.origin.replace("http", "ws")}/ws`;
    const socket = new WebSocket(`${address}?${new URLSearchParams(this.parameters())}`);
    this.#socket = socket;
    socket.onopen = () => this.onChange(true);
    socket.onmessage = (event) => {
      clearTimeout(this.#timer);
      this.#failures = 0;
      for (const step of /** @type {Step[]} */ (JSON.parse(event.data))) this.onStep(step);
    };
    socket.onclose = () => this.#retry();
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
    this.#socket?.close();
    this.#socket = null;
  }

  /** @param {Message} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /**
   * After a phone's sleep a dead connection looks open, so it is made to answer.
   * @param {Message} question
   */
  probe(question) {
    if (!this.#socket) return;
    clearTimeout(this.#timer);
    if (this.#socket.readyState !== WebSocket.OPEN) return this.open();
    this.send(question);
    this.#timer = window.setTimeout(() => this.#retry(), TIME_TO_ANSWER_MS);
  }

  #retry() {
    this.onChange(false);
    // Spread out, so that a restarted server is not met by everyone at once.
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT_MS) * (0.5 + Math.random());
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.open(), wait);
  }
}
