// One channel's sound, in a loop. It fades out before the next fades in.

import { base } from "../page.js";

const FADE_MS = 600;

export class Channel {
  // One element for all its sounds, since a phone lets each element play only after a tap of its own.
  #audio = Object.assign(new Audio(), { loop: true, preload: "none" });
  // A gain and not the element's volume, which an iPhone ignores.
  #gain;
  #onChange;
  #file = null;
  #wanted = { file: null, level: 0 };
  #fading = null;
  #resumed;
  /** The browser wants a tap before it plays. */
  isBlocked = false;

  /** `resumed` is the `position` that the last page of this tab had come to. */
  constructor(name, context, resumed, onChange) {
    this.#gain = new GainNode(context, { gain: 0 });
    context.createMediaElementSource(this.#audio).connect(this.#gain).connect(context.destination);
    this.#audio.dataset.channel = name;
    document.body.append(this.#audio);
    this.#resumed = resumed;
    this.#onChange = onChange;
  }

  get position() {
    return { file: this.#file, seconds: this.#audio.currentTime };
  }

  /** Call it during a tap, so that a sound may start later without one. */
  unlock() {
    if (!this.#file) this.#audio.load();
  }

  /** At level 0 it is paused, and nothing is downloaded. */
  set(file, level) {
    this.#wanted = { file, level };
    if (this.#fading) return;
    if (this.#audio.paused || (file === this.#file && level)) return this.#settle();
    this.#fadeTo(0);
    this.#fading = setTimeout(() => {
      this.#fading = null;
      this.#settle();
    }, FADE_MS);
  }

  #fadeTo(level) {
    this.#gain.gain.setTargetAtTime(level, this.#gain.context.currentTime, FADE_MS / 4000);
  }

  #settle() {
    const [audio, { file, level }] = [this.#audio, this.#wanted];
    if (!file) this.#file = null;
    if (!file || !level) return audio.pause();
    // After an error, such as a dropped line, the next frame or tap tries again.
    if (file !== this.#file || audio.error) {
      const from = [this.position, this.#resumed].find((it) => it?.file === file);
      audio.src = `${base}/sounds/${file}#t=${(from?.seconds ?? 0).toFixed(2)}`;
      [this.#file, this.#resumed] = [file, null];
    }
    this.#fadeTo(level);
    if (!audio.paused) return;
    const note = (error) => {
      this.isBlocked = error?.name === "NotAllowedError";
      this.#onChange();
    };
    audio.play().then(note, note);
  }
}
