// The tests run `web/dist` in the Chromium on the PATH, or in the browser that CHROMIUM names.
// `browsers.test.js` starts Firefox and WebKit itself.

import { defineConfig } from "@playwright/test";
import { chromiumPath } from "../tools/programs.js";

export default defineConfig({
  outputDir: "../../target/web/test-results",
  reporter: "list",
  workers: 1,
  forbidOnly: true,
  // Nothing here is timed, and the cores may be busy with other checks.
  timeout: 240_000,
  expect: { timeout: 120_000 },
  use: { launchOptions: { executablePath: chromiumPath() } },
  projects: [
    { name: "desktop", grepInvert: /@phone/, use: { viewport: { width: 1366, height: 768 } } },
    {
      name: "phone",
      grep: /@phone|@both/,
      use: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
    },
  ],
});
