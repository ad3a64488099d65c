const NOTES = [
  { hertz: 659, after: 0 },
  { hertz: 880, after: 0.16 },
];
const FADE_SECONDS = 0.7;

let audio: AudioContext | undefined;

/** A browser lets a page start sound only from a click or a key, so call this from one. */
export function readySound(): AudioContext {
  audio ??= new AudioContext();
  void audio.resume();
  return audio;
}

export function chime(): void {
  const context = readySound();
  for (const { hertz, after } of NOTES) {
    const start = context.currentTime + after;
    const tone = new OscillatorNode(context, { frequency: hertz });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(0.25, start + 0.01)
      .exponentialRampToValueAtTime(0.001, start + FADE_SECONDS);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + FADE_SECONDS);
  }
}
