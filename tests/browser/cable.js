// A connection to the arcade that can be slow, go dead, or be cut.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export class Cable {
  /** @type {Set<import("node:net").Socket>} */
  #ends = new Set();
  #isDead = false;
  /** While it is set, no new connection works. */
  isUnplugged = false;
  roundTripMs = 0;

  /** @param {number} port The arcade's. */
  static async to(port) {
    const cable = new Cable();
    cable.server = createServer((near) => {
      if (cable.isUnplugged) return void near.destroy();
      const far = connect(port, "127.0.0.1");
      cable.#join(near, far);
      cable.#join(far, near);
    });
    await once(cable.server.listen(0, "127.0.0.1"), "listening");
    cable.origin = `http://127.0.0.1:${cable.server.address().port}`;
    return cable;
  }

  /**
   * @param {import("node:net").Socket} from
   * @param {import("node:net").Socket} to
   */
  #join(from, to) {
    this.#ends.add(from);
    from.on("data", (bytes) => {
      if (this.#isDead) return;
      if (this.roundTripMs === 0) to.write(bytes);
      else setTimeout(() => to.write(bytes), this.roundTripMs / 2);
    });
    from.on("error", () => {});
    from.on("close", () => this.#isDead || to.destroy());
  }

  /** Nothing gets through, and neither end is told. */
  goDead() {
    this.#isDead = true;
  }

  /** Ends every connection. New ones work. */
  cut() {
    this.#isDead = false;
    this.#ends.forEach((end) => end.destroy());
    this.#ends.clear();
  }

  close() {
    this.cut();
    this.server.close();
  }
}
