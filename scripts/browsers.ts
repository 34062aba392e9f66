import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const onPath = (...names: string[]): string | undefined =>
  names
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

/** The browser that each of these variables names, or else one on the PATH. */
export const CHROMIUM = process.env.CHROMIUM || onPath('chromium', 'chromium-browser', 'google-chrome');
export const FIREFOX = process.env.FIREFOX || onPath('firefox', 'firefox-esr');

/** Starts Chromium without a window, and without the requests that it makes by itself. */
export function launch(): Promise<Browser> {
  return chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  });
}
