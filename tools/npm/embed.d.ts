// Importing this defines <fourfall-board text="…">.

declare global {
  interface HTMLElementTagNameMap {
    "fourfall-board": HTMLElement;
  }
}

export {};
