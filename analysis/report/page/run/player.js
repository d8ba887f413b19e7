// Plays a message or a battle on the map, one transmission at a time.
import { legend } from "page/charts.js";
import { button, controls, element } from "page/dom.js";
import { counted, moment, number } from "page/format.js";
import { nameOf, run } from "page/run/data.js";
import { colour } from "page/shell.js";

/**
 * @typedef {import("./types").Message} Message
 * @typedef {{ message: Message, sent: number, isLast: boolean }} Step `sent` counts transmissions.
 */

const PLAY_MS = 15000;
const STEP_MAX_MS = 900;

/** @param {number} loss */
const cause = (loss) => run.loss_labels[loss].toLowerCase();

/** @param {Message} message */
function fate({ loss, lost_at, to, readers }) {
  if (lost_at !== null) {
    return `lost at ${nameOf(lost_at)}: ${cause(loss)}`;
  }
  return to === null ? `read by ${counted(readers, "node")}` : "delivered";
}

/** @param {Message} message */
const route = ({ name, from, to }) => `${name} from ${nameOf(from)}${to === null ? "" : ` to ${nameOf(to)}`}`;

/** @param {import("./types").Story} story */
const title = ({ messages: [first], outcome }) => `${moment(first.time_s)}: ${route(first)}, ${outcome ?? fate(first)}`;

/** @param {Step} step */
function caption({ message, sent, isLast }) {
  if (isLast) {
    return `The ${route(message)} was ${fate(message)}, after ${counted(sent, "transmission")}.`;
  }
  const { time_s, node, does, hops_left, heard, lost } = message.frames[sent - 1];
  const causes = [...new Set(lost.map(([, loss]) => cause(loss)))].join(", ");
  return (
    `After ${number(time_s - message.time_s, 1)} s ${nameOf(node)} ${does} the ${message.name}, with ${counted(hops_left, "hop")} left. ` +
    `It reaches ${counted(heard.length, "new node")}${lost.length ? `, and fails at ${lost.length} (${causes})` : ""}.`
  );
}

function storyChoice() {
  const kinds = [...new Set(run.stories.map((story) => story.kind))].sort();
  const groups = kinds.map((kind) => {
    const options = run.stories.map((story, index) => story.kind === kind && element("option", { value: index }, title(story)));
    return element("optgroup", { label: kind }, ...options);
  });
  const none = element("option", { value: "" }, "Follow a message or a battle, hop by hop…");
  return element("select", { class: "grow", "aria-label": "Message or battle" }, none, ...groups);
}

export class Player {
  /**
   * @param {() => void} redraw
   * @param {(nodes: number[], time_s?: number) => void} focus
   */
  constructor(redraw, focus) {
    this.redraw = redraw;
    this.focus = focus;
    /** @type {Step[]} */
    this.steps = [];
    this.timer = 0;
    this.choice = storyChoice();
    this.toggle = button("Play", () => (this.timer ? this.pause() : this.play()));
    this.slider = element("input", { type: "range", class: "grow", "aria-label": "Transmission" });
    this.caption = element("p", { class: "caption", "aria-live": "polite" });
    this.deck = element("div", { hidden: "" }, controls(this.toggle, this.slider, button("Close", () => this.close())), this.caption);
    this.panel = element("div", run.stories.length ? {} : { hidden: "" }, controls(this.choice), this.deck);
    this.choice.addEventListener("change", () => (this.choice.value ? this.open(run.stories[Number(this.choice.value)]) : this.close()));
    this.slider.addEventListener("input", () => {
      this.pause();
      this.redraw();
    });
  }

  isShowing() {
    return this.steps.length > 0;
  }

  /** @param {import("./types").Story} story */
  open({ messages }) {
    this.steps = messages.flatMap((message) => [
      ...message.frames.map((_, index) => ({ message, sent: index + 1, isLast: false })),
      { message, sent: message.frames.length, isLast: true },
    ]);
    this.slider.max = String(this.steps.length - 1);
    this.slider.valueAsNumber = this.steps.length - 1;
    this.deck.hidden = false;
    const reached = messages.flatMap(({ from, to, frames }) => [from, to ?? from, ...frames.flatMap((frame) => frame.heard)]);
    this.pause();
    this.focus(new Set(reached).size > 1 ? reached : [], messages[0].time_s);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.play();
    }
  }

  close() {
    const wasShowing = this.isShowing();
    this.pause();
    this.steps = [];
    this.choice.value = "";
    this.deck.hidden = true;
    if (wasShowing) {
      this.focus([]);
    }
    this.redraw();
  }

  play() {
    const advance = () => {
      const step = this.step();
      if (step === this.steps[this.steps.length - 1]) {
        this.pause();
      } else {
        const delay = step.isLast ? 2 * STEP_MAX_MS : Math.min(PLAY_MS / this.steps.length, STEP_MAX_MS);
        this.timer = window.setTimeout(() => {
          this.slider.stepUp();
          advance();
        }, delay);
      }
      this.redraw();
    };
    this.slider.valueAsNumber = this.slider.value === this.slider.max ? 0 : this.slider.valueAsNumber;
    this.toggle.textContent = "Pause";
    advance();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.toggle.textContent = "Play";
  }

  step() {
    return this.steps[this.slider.valueAsNumber];
  }

  /** Who has the message by now, and why each of the others that it came to has not. */
  progress() {
    const { message, sent } = this.step();
    const frames = message.frames.slice(0, sent);
    const holders = new Set([message.from, ...frames.flatMap((frame) => frame.heard)]);
    const failures = new Map(frames.flatMap((frame) => frame.lost).filter(([node]) => !holders.has(node)));
    return { frames, holders, failures };
  }

  /** @param {number} node */
  describe(node) {
    const { holders, failures } = this.progress();
    const { message, isLast } = this.step();
    if (isLast && node === message.lost_at) {
      return `It is lost here: ${cause(message.loss)}.`;
    }
    const stop = new Map(message.stops).get(node);
    const failure = failures.get(node);
    if (holders.has(node)) {
      return stop ? `Has a copy, which stops here: ${cause(stop)}.` : "Has a copy.";
    }
    return failure ? `Failed to get it: ${cause(failure)}.` : "No copy has come in range.";
  }

  key() {
    const keys = legend([
      { label: "Has a copy", colour: "mesh" },
      { label: "Sending now", colour: "game" },
      { label: "Not reached", colour: "hue-0" },
    ]);
    return [...keys.children, element("span", {}, "✕ Failed to get it; point at a node to see why")];
  }

  /** @param {import("page/run/sketch.js").Sketch} sketch */
  draw(sketch) {
    const { message, isLast } = this.step();
    const { frames, holders, failures } = this.progress();
    const [mesh, game, grey, ink] = ["mesh", "game", "hue-0", "ink"].map(colour);
    /** @param {import("./types").Transmission} frame */
    const hops = (frame) => frame.heard.flatMap((node) => [frame.node, node]);
    const now = isLast ? undefined : frames[frames.length - 1];

    sketch.lines(frames.flatMap(hops), mesh, 0.45);
    sketch.lines(now ? hops(now) : [], game, 1, 1.5);
    run.nodes.forEach((_, node) => {
      if (failures.has(node)) {
        sketch.cross(node, ink, -sketch.radius / 4);
      } else {
        sketch.dot(node, holders.has(node) ? { fill: mesh } : { fill: grey, wider: -sketch.radius / 3 });
      }
    });
    if (now) {
      sketch.dot(now.node, { fill: game, wider: 2 });
    }
    for (const end of new Set([message.from, message.to ?? message.from])) {
      sketch.dot(end, { stroke: ink, wider: 4, width: 2 });
      sketch.label(end, `${end === message.from ? "From" : "To"} ${nameOf(end)}`);
    }
    if (isLast && message.lost_at !== null) {
      sketch.cross(message.lost_at, game, 5);
      sketch.label(message.lost_at, `Lost: ${cause(message.loss)}`, true);
    }
    this.caption.textContent = caption(this.step());
  }
}
