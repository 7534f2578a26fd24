// The host that served the page: its files, and for the live app its routes.
import { SETTINGS } from "../kit/settings.ts";

/** An HTTP error. The app explains its own in `detail`. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    readonly detail: string | null,
  ) {
    const code = `(HTTP ${status})`;
    const denied = `the server refused the request ${code}. Reload the page, and sign in if it is private`;
    const other =
      status === 404
        ? `the server does not have it ${code}`
        : `the server answered with an error ${code}`;
    super(status === 401 || status === 403 ? denied : other);
  }
}

/** Fetches from the host, and turns each failure into a reason for the user. */
export class Server {
  private readonly signature: string | null;

  /** Without third-party cookies, each request to a private Space needs its URL's signature. */
  constructor(
    private readonly root: string,
    search: string,
  ) {
    this.signature = new URLSearchParams(search).get("__sign");
  }

  url(path: string, query: Record<string, string> = {}): string {
    const url = new URL(path, this.root);
    const signed = this.signature === null ? query : { ...query, __sign: this.signature };
    url.search = String(new URLSearchParams(signed));
    return url.href;
  }

  async send(path: string, init?: RequestInit, query?: Record<string, string>): Promise<Response> {
    const response = await fetch(this.url(path, query), init).catch(() => {
      throw new Error("the server cannot be reached. Check the connection");
    });
    if (response.ok) return response;
    const { detail } = ((await response.json().catch(() => null)) ?? {}) as { detail?: unknown };
    throw new HttpError(response.status, typeof detail === "string" ? detail : null);
  }

  file(name: string): Promise<Response> {
    return this.send(`${SETTINGS.assets}/${name}`);
  }

  async json(name: string): Promise<unknown> {
    return (await this.file(name)).json().catch(() => {
      throw new Error("it is damaged");
    });
  }
}
