// Sounds, made from short decaying tones.

import { load } from "./storage.js";

/** Each tone's start in seconds, its pitch in hertz, its length in seconds and its loudness. */
const TONES = {
  move: [
    [0, 190, 0.07, 0.5],
    [0, 720, 0.03, 0.2],
  ],
  capture: [
    [0, 950, 0.03, 0.3],
    [0.035, 160, 0.09, 0.6],
    [0.035, 560, 0.04, 0.25],
  ],
  check: [
    [0, 190, 0.07, 0.5],
    [0.02, 988, 0.22, 0.14],
  ],
  end: [
    [0.1, 523, 0.45, 0.16],
    [0.22, 659, 0.45, 0.14],
    [0.34, 784, 0.7, 0.12],
  ],
  hurry: [
    [0, 1175, 0.1, 0.14],
    [0.16, 1175, 0.1, 0.14],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TONES} name */
export function playSound(name) {
  // Browsers allow no sound before the first click or key.
  if (load("muted") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  for (const [delay = 0, pitch = 0, length = 0, loudness = 0] of TONES[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.003);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
