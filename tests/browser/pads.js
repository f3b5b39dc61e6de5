// Browsers offer no way to plug a gamepad in, so these tests stand in for navigator.getGamepads.

export const [A, B, SELECT, START, UP, DOWN, LEFT, RIGHT] = [0, 1, 8, 9, 12, 13, 14, 15];
export const POLL_MS = 4;

export const allowPads = (page) =>
  page.addInitScript(() => {
    Object.assign(window, { pads: [null, null, null, null], polls: 0 });
    navigator.getGamepads = () => ++polls && pads;
  });

export async function plugIn(game, index, axes = [0, 0, 0, 0]) {
  const change = async (part, number, value) => {
    const set = ([index, part, number, value]) => {
      pads[index][part][number] = value;
    };
    await game.page.evaluate(set, [index, part, number, value]);
    await game.wait(POLL_MS);
  };
  await game.page.evaluate(
    ([index, axes]) => {
      pads[index] = { index, connected: true, axes, buttons: Array(17).fill({ pressed: false }) };
      dispatchEvent(new Event("gamepadconnected"));
    },
    [index, axes],
  );
  return {
    tilt: (axis, value) => change("axes", axis, value),
    set: (button, pressed) => change("buttons", button, { pressed }),
    async tap(...buttons) {
      for (const button of buttons)
        for (const pressed of [true, false]) await this.set(button, pressed);
    },
    /** Moves the focus until it is on `target`. */
    async goTo(target, by = DOWN) {
      while (!(await target.evaluate((control) => control.matches(":focus")))) await this.tap(by);
    },
    unplug: () =>
      game.page.evaluate((index) => {
        pads[index] = null;
        dispatchEvent(new Event("gamepaddisconnected"));
      }, index),
  };
}
