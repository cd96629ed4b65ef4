// The few sounds of a phone and of the room's screen. Each is some short tones, made as it plays.

/**
 * A tone: its pitch in hertz, when it starts, and how fast it fades, both in seconds.
 * @typedef {[number, number, number]} Tone
 */

/**
 * Tones that start one after another, `gap` seconds apart.
 * @param {number[]} pitches
 * @param {number} gap
 * @param {number} fade
 * @returns {Tone[]}
 */
function run(pitches, gap, fade) {
  return pitches.map((pitch, at) => [pitch, gap * at, fade]);
}

/** @satisfies {Record<string, {wave: OscillatorType, tones: Tone[]}>} */
const SOUNDS = {
  turn: { wave: "sine", tones: run([659, 880], 0.12, 0.12) },
  arrival: { wave: "sine", tones: run([440, 880], 0.05, 0.05) },
  chips: { wave: "triangle", tones: run([2600, 3300, 2900], 0.055, 0.008) },
  card: { wave: "triangle", tones: run([320], 0, 0.015) },
  stamp: { wave: "triangle", tones: run([110], 0, 0.06) },
  allIn: { wave: "sawtooth", tones: run([147, 139, 98], 0.22, 0.16) },
  bluff: { wave: "sawtooth", tones: run([311, 294, 277, 262], 0.24, 0.1) },
  win: { wave: "sine", tones: run([523, 784], 0.1, 0.12) },
  bigWin: { wave: "sine", tones: run([523, 659, 784, 1047], 0.12, 0.12) },
};
const VOLUME = { sine: 0.14, triangle: 0.2, sawtooth: 0.07 };
const ATTACK_SECONDS = 0.003; // a tone that began at full volume would click
const FADES_TO_SILENCE = 8; // each leaves 1/e of the volume
const LEAST_GAP_SECONDS = 0.15; // six antes at once are one click

/** @type {AudioContext | null} */
let audio = null;
/** @type {Map<string, number>} */
const lastPlayed = new Map();

/** Call this in a tap or a click, since a browser allows sound only after one. */
export function allowSound() {
  audio ??= new AudioContext();
  audio.resume();
}

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  if (audio?.state !== "running") return; // or the tones would wait, and all sound at the next tap
  const now = audio.currentTime;
  if (now - (lastPlayed.get(name) ?? -Infinity) < LEAST_GAP_SECONDS) return;
  lastPlayed.set(name, now);
  const { wave, tones } = SOUNDS[name];
  for (const [frequency, delay, fade] of tones) {
    const start = now + delay;
    const tone = new OscillatorNode(audio, { frequency, type: wave });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(VOLUME[wave], start, ATTACK_SECONDS);
    volume.gain.setTargetAtTime(0, start + fade / 3, fade);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + FADES_TO_SILENCE * fade);
  }
}

// A browser suspends sound when the phone locks.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) audio?.resume();
});
