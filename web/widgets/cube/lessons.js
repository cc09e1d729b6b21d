// The list of lessons: each method, its stages to practise, and the algorithms to learn.

import { button, h } from "../../core/dom.js";
import { recall, remember } from "../../core/storage.js";
import { openDialog } from "../dialog.js";

/** @import { Chapter, Contents, CubeKit, Syllabus, Topic } from "../../core/protocol.js" */

const KEY = "qubik.method-1";
/** More algorithms than this are folded away. */
const MOST_LISTED = 2;

/**
 * The method that was last chosen, if it is taught on this size.
 * @param {CubeKit} kit
 * @returns {Syllabus | undefined}
 */
export function usualSyllabus({ lessons }) {
  return (lessons.find(({ syllabus }) => syllabus === recall(KEY)) ?? lessons[0])?.syllabus;
}

/**
 * @param {CubeKit} kit
 * @param {{teach: (syllabus: Syllabus) => void, practise: (topic: Topic) => void}} on
 */
export function openLessons({ lessons }, on) {
  openDialog("Lessons", (close) => {
    /** @param {Contents} contents */
    const method = ({ syllabus, name, about, chapters }) => {
      /** @param {() => void} begin */
      const choice = (begin) => () => {
        remember(KEY, syllabus);
        close();
        begin();
      };
      const click = choice(() => on.teach(syllabus));
      const whole = button({ class: "primary", "aria-label": `Whole solve: ${name}`, click }, "Whole solve");
      /** @param {Chapter} chapter */
      const stage = (chapter) => {
        const click = choice(() => on.practise(chapter.topic));
        const practise = button({ "aria-label": `Practise ${chapter.name}`, title: chapter.aim, click }, "Practise");
        return h("li", {}, h("div", {}, chapter.name, algorithms(chapter)), practise);
      };
      const top = h("li", {}, h("div", {}, h("h3", {}, name), h("small", {}, about)), whole);
      return h("ul", { class: "syllabus" }, top, ...chapters.map(stage));
    };
    return lessons.map(method);
  });
}

/** @param {Chapter} chapter */
function algorithms({ algorithms }) {
  const lines = algorithms.map(({ name, turns }) => h("small", {}, `${name}: `, h("b", {}, turns)));
  if (lines.length <= MOST_LISTED) return h("div", {}, ...lines);
  return h("details", {}, h("summary", {}, `${lines.length} algorithms`), ...lines);
}
