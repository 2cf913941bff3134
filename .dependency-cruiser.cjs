/** Tests and their support code may import across every boundary. */
const TESTS = ['\\.test\\.tsx?$', '^src/server/testing/'];

const inSrc = (paths) => paths.map((path) => `^src/${path}`);

/** Of our own code, what is under `from` may import only itself and `allowed`. */
function sees(name, from, allowed) {
  return {
    name,
    severity: 'error',
    from: { path: `^src/${from}`, pathNot: TESTS },
    to: { path: '^src/', pathNot: inSrc([from, ...allowed]) },
  };
}

function forbids(name, from, to) {
  return { name, severity: 'error', from: { path: inSrc(from), pathNot: TESTS }, to: { path: to } };
}

const PURE = ['calendar/', 'pricing/', 'power-profile/'];
const SHARED = ['contract/', ...PURE];
const libraries = (names) => `(^|/)node_modules/(${names})/`;

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    forbids('tests-stay-out-of-the-product', [''], TESTS),

    sees('calendar-stands-alone', 'calendar/', []),
sees('pricing-sees-the-calendar', 'pricing/', ['calendar/']),
sees('power-profile-sees-the-calendar', 'power-profile/', ['calendar/']),
    sees('wire-stands-alone', 'wire/', []),
    sees('contract-sees-pricing', 'contract/', PURE),
    sees('simulator-sees-wire-and-pricing', 'simulator/', ['wire/', ...PURE]),

    sees('server-never-sees-the-console', 'server/', [...SHARED, 'wire/', 'simulator/']),
    forbids('only-the-demo-simulates', ['server/(?!demo/)'], '^src/simulator/'),
    sees('protocols-see-wire-and-the-port', 'server/protocols/', [...SHARED, 'wire/', 'server/charging/port\\.ts$']),
    forbids('protocols-never-see-the-database', ['server/protocols/'], libraries('kysely|better-sqlite3|pg')),
    forbids(
      'charging-knows-no-protocol-or-http',
      ['server/charging/'],
      inSrc(['wire/', 'server/(protocols|http|api|demo)/']),
    ),
    forbids('charging-knows-no-socket', ['server/charging/'], [libraries('fastify|@fastify|ws'), '^(node:)?https?$']),

    sees('console-never-sees-the-server', 'console/', SHARED),
    sees('kit-knows-no-screen', 'console/kit/', SHARED),
    sees('shell-sees-the-kit', 'console/shell/', [...SHARED, 'console/kit/']),
    sees('pages-see-the-kit', 'console/pages/', [...SHARED, 'console/kit/']),
    
    forbids('only-main-knows-the-showcase', ['(?!console/pages/showcase/|console/main\\.tsx$)'], '^src/console/pages/showcase/'),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    // An import of types alone counts too.
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
    skipAnalysisNotInRules: true,
  },
};
