import { defineConfig } from "vitest/config";

// Generous limits: they only catch a hang, since speed is measured in the benchmarks.
const patience = { testTimeout: 180_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    env: {
      AWS_EC2_METADATA_DISABLED: "true",
      CDK_DISABLE_CLI_TELEMETRY: "true",
      CDK_DISABLE_VERSION_CHECK: "true",
    },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/e2e/**", "test/browser/**", "test/limits/**"],
          ...patience,
        },
      },
      { extends: true, test: { name: "browser", include: ["test/browser/**/*.test.ts"], ...patience } },
      {
        extends: true,
        test: {
          name: "firefox",
          include: ["test/browser/**/*.test.ts"],
          env: { TEST_BROWSER: "firefox" },
          ...patience,
        },
      },
      {
        extends: true,
        // Two processes of up to 2 GiB at a time.
        test: {
          name: "limits",
          include: ["test/limits/**/*.test.ts"],
          maxConcurrency: 2,
          ...patience,
          testTimeout: 600_000,
        },
      },
      { extends: true, test: { name: "e2e", include: ["test/e2e/**/*.test.ts"], ...patience } },
    ],
  },
});
