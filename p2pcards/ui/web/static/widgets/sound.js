/** A few notes, made here so that there is nothing to load. */

/** @typedef {keyof typeof TUNES} Tune */

/** Frequencies in hertz, played one after another. */
const TUNES = {
  turn: [660, 880],
  good: [659, 784, 1047],
  bad: [311, 233],
  over: [523, 659, 784, 1047],
};
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | null} */
let context = null;

// A browser allows sound only after a tap.
document.addEventListener("click", () => {
  context ??= new AudioContext();
  context.resume();
});

/** @param {Tune} tune */
export function play(tune) {
  if (!context) return;
  navigator.vibrate?.(40);
  let start = context.currentTime;
  for (const frequency of TUNES[tune]) {
    const note = new OscillatorNode(context, { frequency, type: "triangle" });
    const volume = new GainNode(context, { gain: 0.15 });
    volume.gain.setTargetAtTime(0, start, NOTE_SECONDS);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(start + 4 * NOTE_SECONDS);
    start += NOTE_SECONDS;
  }
}
