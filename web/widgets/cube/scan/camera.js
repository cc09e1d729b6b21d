// A live camera, for as long as a signal lasts.

/** What the browser's errors mean, as clauses. */
const CAUSES = new Map([
  ["NotAllowedError", "the camera was refused: it can be allowed in the browser's settings for this site"],
  ["NotFoundError", "no camera was found"],
  ["OverconstrainedError", "that camera has gone"],
  ["NotReadableError", "the camera could not start: another program may be using it"],
]);

/**
 * @typedef {object} Camera
 * @property {MediaStream} stream
 * @property {boolean} facesUser One that does not say is taken for a laptop's.
 * @property {string | undefined} other The next camera, if there are several.
 */

/**
 * Fails with an `Error` whose message is a clause for the player.
 * @param {string | undefined} device By default, one that faces away.
 * @param {AbortSignal} signal
 * @returns {Promise<Camera>}
 */
export async function openCamera(device, signal) {
  const devices = navigator.mediaDevices;
  if (!isSecureContext) throw new Error("browsers give a live camera only to an https address");
  if (!devices?.getUserMedia) throw new Error("this browser gives no live camera");
  const which = device ? { deviceId: { exact: device } } : { facingMode: "environment" };
  const stream = await devices.getUserMedia({ video: { ...which, width: 1280, height: 720 } }).catch(({ name }) => {
    throw new Error(CAUSES.get(name) ?? `the camera could not start (${name})`);
  });
  const [track] = stream.getVideoTracks();
  // The person may have left while the browser was asking.
  if (signal.aborted) track.stop();
  signal.addEventListener("abort", () => track.stop());
  const { deviceId, facingMode } = track.getSettings();
  const all = (await devices.enumerateDevices()).flatMap((it) => (it.kind === "videoinput" ? it.deviceId : []));
  const other = all.length > 1 ? all[(all.indexOf(deviceId ?? "") + 1) % all.length] : undefined;
  return { stream, facesUser: facingMode !== "environment", other };
}
