import { defineConfig } from 'vitest/config';

const slowSuites = ['build', 'browser', 'install'];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: slowSuites.map((name) => `test/${name}/**`),
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      ...slowSuites.map((name) => ({
        test: {
          name,
          include: [`test/${name}/**/*.test.ts`],
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      })),
    ],
  },
});
