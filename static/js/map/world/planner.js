// The GM's route, from the first drag to the confirmation. The server finds the way and foretells its cost;
// nothing is spent until a button in the preview sends a command.

import { board } from "../../live.js";
import { on, post, toast } from "../../page.js";
import { keepInView } from "../callout.js";
import { apart, sameCell } from "../grid.js";
import { cellOfLabel } from "../plane.js";
import { ghost } from "./party.js";
import { routeMarks, routeNotes } from "./route-marks.js";

// A drag takes in a cell by passing this near its centre. Any nearer to the sides, and a straight diagonal
// drag would become a staircase.
const NEAR_CENTRE = 0.35;

export class Planner {
  #stage;
  #party;
  #marks;
  #notes;
  #dock = document.getElementById("route-preview");
  #html = "";
  #from = null;
  #waypoints = [];
  // What a cheaper way must go through. Of a route that was drawn, that is only its end.
  #stops = [];
  #isCheapest = false;
  // The route is what is left of an interrupted march, which the server has.
  #isResuming = false;
  #isDragging = false;
  #isAsking = false;
  #wantsFocus = false;
  #wantsView = false;
  // Counts the changes of plan, to tell an answer that is out of date.
  #version = 0;

  constructor(stage, party, marks, notes) {
    this.#stage = stage;
    this.#party = party;
    this.#marks = marks;
    this.#notes = notes;
    this.#dock.addEventListener("click", ({ target }) => {
      if (target.closest("[data-cancel-route]")) this.cancel();
      const way = target.closest("[data-route-way]")?.dataset.routeWay;
      if (!way) return;
      this.#isCheapest = way === "cheapest";
      this.#plan(this.#waypoints);
    });
    document.addEventListener("plan-route", ({ detail: waypoints }) => {
      this.#wantsFocus = true;
      this.#planAnew(waypoints);
    });
    on("click", "[data-march-on]", () => {
      this.#wantsFocus = true;
      this.#plan(board.party.route, true);
    });
    document.addEventListener("stage", () => document.body.dataset.stage === "fight" && this.cancel());
  }

  get isPlanning() {
    return this.#waypoints.length > 0;
  }

  /** Go to a cell, or with Shift go on to it from the end of the present route. */
  aimAt(cell, event) {
    this.#wantsFocus = event.type === "keydown" && !event.shiftKey;
    if (!event.shiftKey) return this.#planAnew([cell]);
    this.#stops = [...this.#stops, cell];
    this.#plan([...this.#waypoints, cell]);
  }

  #planAnew(waypoints) {
    this.#stops = waypoints.slice(-1);
    this.#isCheapest = false;
    this.#plan(waypoints);
  }

  drag() {
    const { land, plane } = this.#stage;
    const passed = [board.party.cell];
    const move = (point, event) => {
      const cell = cellOfLabel(event, ".map-label.site") ?? land.grid.cellAt(point);
      // Going back over the route takes it back.
      const back = passed.findIndex((earlier) => sameCell(earlier, cell));
      if (back >= 0) passed.length = back + 1;
      else if (apart(point, land.grid.centre(cell)) < NEAR_CENTRE) passed.push(cell);
      const waypoints = [...passed, ...(sameCell(passed.at(-1), cell) ? [] : [cell])].slice(1);
      this.#isDragging = true;
      if (String(waypoints) !== String(this.#waypoints)) this.#planAnew(waypoints);
      plane.hold(this.#party.pin, point);
    };
    const drop = (point, event) => {
      move(point, event);
      this.#isDragging = false;
      this.#plan(this.#waypoints);
    };
    const cancel = () => {
      this.#isDragging = false;
      this.cancel();
      this.#party.putBack();
    };
    return { move, drop, cancel };
  }

  /** Any change at the table may change the cost. A party that has moved needs a new route. */
  refresh(events) {
    if (!this.isPlanning) return;
    const hasMoved =
      !sameCell(this.#from, board.party.cell) || events.some((event) => event.type === "marched");
    if (hasMoved || board.fight || (this.#isResuming && !board.party.route.length)) this.cancel();
    else this.#plan(this.#waypoints, this.#isResuming, false);
  }

  cancel() {
    if (!this.isPlanning) return;
    this.#clear();
    this.#party.putBack();
  }

  #clear() {
    this.#version++;
    this.#waypoints = [];
    this.#stops = [];
    this.#isCheapest = false;
    if (this.#dock.contains(document.activeElement)) this.#stage.element.focus({ preventScroll: true });
    for (const part of [this.#dock, this.#marks, this.#notes]) part.replaceChildren();
  }

  async #plan(waypoints, isResuming = false, isNew = true) {
    if (!waypoints.length) {
      this.#clear();
      if (!this.#isDragging) this.#party.putBack();
      return;
    }
    this.#version++;
    this.#from = board.party.cell;
    this.#waypoints = waypoints;
    this.#isResuming = isResuming;
    this.#wantsView ||= isNew;
    this.#lockDock(true);
    // One question at a time: a drag makes many, and only the last matters.
    if (this.#isAsking) return;
    this.#isAsking = true;
    let asked;
    do {
      asked = this.#version;
      const preview = await this.#ask();
      if (preview.error) {
        toast(preview.error.message);
        this.cancel();
      } else if (this.isPlanning) this.#show(preview, asked === this.#version && !this.#isDragging);
    } while (this.isPlanning && asked !== this.#version);
    this.#isAsking = false;
  }

  #focusDock() {
    if (this.#dock.contains(document.activeElement)) return;
    this.#dock.querySelector("footer button").focus({ preventScroll: true });
  }

  #ask() {
    const stops = this.#isDragging ? [] : this.#stops;
    const plan = { waypoints: this.#waypoints, stops, cheapest: this.#isCheapest };
    return post("route-preview", this.#isResuming ? {} : plan);
  }

  /** The buttons carry the route that they were made for, so they wait while another is on its way. */
  #lockDock(isLocked) {
    this.#wantsFocus ||= this.#dock.contains(document.activeElement);
    for (const button of this.#dock.querySelectorAll("[data-command]")) button.disabled = isLocked;
  }

  #show({ html, cells, notes }, isSettled) {
    const { plane } = this.#stage;
    // A party that would starve on the way ends short of the last waypoint.
    const goal = cells.at(-1)?.cell ?? this.#waypoints.at(-1);
    // The same answer keeps the same buttons, in case one is being pressed.
    if (html !== this.#html || !this.#dock.firstChild) this.#dock.innerHTML = html;
    this.#html = html;
    this.#lockDock(!isSettled);
    this.#dock.toggleAttribute("data-dragging", this.#isDragging);
    this.#marks.replaceChildren(
      ...routeMarks(plane, this.#from, cells, goal),
      plane.pin(this.#from, ghost()),
    );
    this.#notes.replaceChildren(...routeNotes(plane, [this.#from, ...cells.map(({ cell }) => cell)], notes));
    keepInView(this.#notes);
    if (!isSettled) return;
    if (cells.length) plane.move(this.#party.pin, goal);
    else this.#party.putBack();
    const whole = [this.#from, goal, ...cells.map(({ cell }) => cell)];
    if (this.#wantsView) this.#stage.reveal(this.#stage.fits(whole, 0.7) ? whole : [goal], 0.7);
    this.#wantsView = false;
    if (this.#wantsFocus) this.#focusDock();
    this.#wantsFocus = false;
  }
}
