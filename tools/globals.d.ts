/** What `./dev build` made. */
interface Build {
  /** Names the folder in pkg/ that holds what a page asks for after it has loaded. */
  hash?: string;
  languages: { code: string; name: string }[];
  /** The addresses of files that are not in the folder. */
  files?: Record<string, string>;
  isOneFile?: boolean;
}

/** What www/host.js offers to boot.js and the page. */
interface Host {
  languages: Build["languages"];
  /** The stored choice of language, or "" to follow the browser. */
  language: string;
  useLanguage(choice: string): Promise<void>;
  startBot(): Worker;
  /** Resolves once the second part of the page is in place. */
  loadLazyPart(): Promise<void>;
  /** Its text, or null. A gzipped one may be rejected as "large", or as "packed" if it is damaged. */
  readFile(file: Blob, mostUnpacked: number): Promise<unknown>;
  reportPanic(message: string): void;
  start(
    fail: (cause: "disk" | "wasm" | "old" | "unbuilt" | "load" | "crash", detail?: unknown) => void,
  ): Promise<void>;
}

/** The page's module, as wasm-bindgen wraps it. */
interface PageGlue {
  startPage(): void;
  lazyPartIsHere(): void;
  screenNames(): string;
  isSplit?: boolean;
}

/** The table that a file in lang/ defines. */
declare var fourfallStrings: Record<string, string>;
declare var fourfallBuild: Build | undefined;
declare var fourfallHost: Host;
