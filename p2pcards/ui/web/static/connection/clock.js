/**
 * How long this screen has shown the current ask. Races are decided by it, so it starts with the
 * frame that shows the ask, and a slow link costs nothing.
 */
export class RaceClock {
  #ask = 0;
  #base = 0;
  #since = 0;
  #isRunning = false;

  /**
   * @param {{ask: number, ms: number, isRunning: boolean}} laptop Its own race clock.
   * @param {number} shownAt The time of the frame that shows what came with it.
   * @param {boolean} hasGap After a reload or a lost link, the laptop's time counts.
   */
  follow(laptop, shownAt, hasGap) {
    if (hasGap) {
      this.#base = laptop.ms;
    } else if (laptop.ask !== this.#ask) {
      this.#base = 0;
    } else if (laptop.isRunning !== this.#isRunning) {
      this.#base = this.read(shownAt).ms;
    } else {
      return;
    }
    this.#ask = laptop.ask;
    this.#since = shownAt;
    this.#isRunning = laptop.isRunning;
  }

  /** @param {number} now As `performance.now()` or an event's `timeStamp`. */
  read(now = performance.now()) {
    const ran = this.#isRunning ? Math.max(0, now - this.#since) : 0;
    return { ask: this.#ask, ms: Math.round(this.#base + ran) };
  }
}
