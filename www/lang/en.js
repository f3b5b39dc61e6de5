// Every visible string. A {name} is filled in by the page.
globalThis.fourfallStrings = {
  name: "Fourfall",

  "failure.disk": "Fourfall cannot start from a file on disk.",
  "failure.disk.remedy":
    "Browsers load WebAssembly only from a server. Run ./dev play in the project's folder, and open the address that it prints.",
  "failure.wasm": "This browser has no WebAssembly, or has it switched off.",
  "failure.wasm.remedy":
    "Open the page in a current Chrome, Firefox or Safari, or allow WebAssembly for this site.",
  "failure.unbuilt": "The game is not built yet.",
  "failure.unbuilt.remedy": "Run ./dev build in the project's folder, then reload.",
  "failure.load": "The game could not be loaded.",
  "failure.load.remedy":
    "Check your connection and reload. If you host this page, run ./dev build and copy all of www/ again.",
  "failure.crash": "Fourfall has stopped because of a bug.",
  "failure.crash.remedy":
    "Reload to play on; your records are safe. If you report the bug, please include this:",
  "failure.reload": "Reload",

  "mode.classic": "Classic",
  "mode.classic.line": "Fast, steady and strict",
  "mode.classic.about":
    "Five steps a second, and no second chances. Clear rows for as long as you can.",
  "mode.rush": "Rush",
  "mode.rush.line": "Quicker with every step",
  "mode.rush.about": "Every step comes sooner than the last. No preview, no drop.",
  "mode.compact": "Compact",
  "mode.compact.line": "A slow game in a short well",
  "mode.compact.about": "Eighteen rows, a gentle pace, and no telling what comes next.",
  "mode.wide": "Wide",
  "mode.wide.line": "Twenty columns to fill",
  "mode.wide.about": "Pieces glide down a field twice as wide. Every row scores 200.",
  "mode.tiles": "Tiles",
  "mode.tiles.line": "Tap the black, play a tune",
  "mode.tiles.about": "Tap every black tile before it reaches the floor, and never a white one.",

  "command.play": "Play",
  "command.pause": "Pause",
  "command.resume": "Resume",
  "command.restart": "Restart",
  "command.again": "Play again",
  "command.options": "Change the set-up",
  "command.modes": "Modes",
  "command.slower": "Slower",
  "command.faster": "Faster",
  "command.mute": "Mute",
  "command.tutorial": "Tutorial theme",
  "command.dismiss": "Dismiss",

  "action.left": "Left",
  "action.right": "Right",
  "action.clockwise": "Turn",
  "action.softDrop": "Down",
  "action.hardDrop": "Drop",
  "action.lanes": "Tap",

  "key.ArrowLeft": "←",
  "key.ArrowRight": "→",
  "key.ArrowUp": "↑",
  "key.ArrowDown": "↓",
  "key.Space": "Space",
  "key.Enter": "Enter",
  "key.Escape": "Esc",

  "panel.next": "Next",
  "panel.keys": "Keys",
  "figure.score": "Score",
  "figure.best": "Best",
  "figure.lines": "Lines",
  "figure.seconds": "Seconds",
  "figure.speed": "Speed",

  "phase.paused": "Paused",
  "result.over": "Game over",
  "ending.blockOut": "The next piece had no room.",
  "ending.overflow": "The stack reached the top.",
  "ending.whiteTile": "That tile was white.",
  "ending.missed": "A black tile reached the floor.",
  "record.new": "New best!",
  "record.standing": "Your best is {best}.",
  "record.chosen": "A chosen seed or queue sets no record.",
  "record.slowed": "A game that was slowed down sets no record.",

  "link.mode": "The link asks for an unknown mode, “{value}”. This is the default game.",
  "link.seed":
    "The link's seed, “{value}”, is not a whole number from 0 to 4294967295. This is the default game.",
  "link.queue":
    "This mode cannot deal the link's queue, “{value}”. A queue lists the pieces I, J, L, O, S, T and Z. This is the default game.",

  "storage.unavailable":
    "This browser's storage is blocked or full, so records and settings last only until you close the page.",
  "storage.unreadable":
    "A saved record or setting could not be read and has been set aside. The rest are kept.",
};
