export default {
  forbidden: [
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true },
    },
    {
      name: 'navigator-knows-only-the-robot',
      comment: 'Ground truth must not reach a Navigator, even by way of another module.',
      severity: 'error',
      from: { path: '^src-main/(harness|navigators|perception)/' },
      to: { path: '^(src-main/bench|native-bridge)/', reachable: true },
    },
    {
      name: 'electron-stays-in-its-host',
      severity: 'error',
      from: { pathNot: '^src-main/hosts/electron/' },
      to: { path: '(^|node_modules/)electron(/|$)' },
    },
    {
      name: 'page-imports-only-the-api',
      severity: 'error',
      from: { path: '^src-renderer/' },
      to: { path: '^(src-main|native-bridge)/', pathNot: '^src-main/api/' },
    },
    {
      name: 'api-stands-alone',
      comment: 'The page imports the API, and with it whatever the API imports.',
      severity: 'error',
      from: { path: '^src-main/api/' },
      to: { pathNot: ['^src-main/api/', 'node_modules/zod/'] },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    // Imports of types count too.
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'svelte', 'default'],
    },
  },
};
