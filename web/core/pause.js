/** @param {number} millis */
export const pause = (millis) => new Promise((resume) => setTimeout(resume, millis));
