/** From the lowest to the highest. A feature imports only those before it. */
const FEATURES = require('./src/features.json');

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
const BELOW_FEATURES = [...SHARED, 'server/platform/', 'server/kernel/'];
const PORT = 'server/protocols/port\\.ts$';
const libraries = (names) => `(^|/)node_modules/(${names})/`;

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    forbids('tests-stay-out-of-the-product', [''], TESTS),

    sees('calendar-stands-alone', 'calendar/', []),
    sees('pricing-sees-the-calendar', 'pricing/', ['calendar/']),
    sees('power-profile-sees-the-calendar', 'power-profile/', ['calendar/']),
    sees('wire-stands-alone', 'wire/', []),
    sees('contract-kernel-knows-no-feature', 'contract/kernel/', PURE),
    sees('simulator-sees-wire-and-pricing', 'simulator/', ['wire/', ...PURE]),

    sees('platform-is-the-ground', 'server/platform/', SHARED),
    sees('kernel-sees-the-platform', 'server/kernel/', [...SHARED, 'server/platform/']),
    sees('http-knows-no-feature', 'server/http/', BELOW_FEATURES),
    ...FEATURES.flatMap((name, rank) => {
      const earlier = (folder) => FEATURES.slice(0, rank).map((lower) => `${folder}/${lower}/`);
      return [
        sees(`${name}-sees-earlier-features`, `server/features/${name}/`, [
          ...BELOW_FEATURES,
          ...earlier('server/features'),
          'server/http/',
          PORT,
        ]),
        sees(`${name}-contract-sees-earlier-ones`, `contract/${name}/`, [
          ...PURE,
          'contract/kernel/',
          ...earlier('contract'),
        ]),
      ];
    }),
    sees('demo-sees-the-features', 'server/demo/', [
      ...BELOW_FEATURES,
      'server/features/',
      PORT,
      'server/wiring/command-kinds',
      'simulator/',
      'wire/',
    ]),
    forbids(
      'only-routes-see-http',
      ['server/(?!http/|app\\.ts$|.*routes\\.ts$)'],
      ['^src/server/http/', libraries('fastify|@fastify')],
    ),
    forbids('features-know-no-socket', ['server/features/'], [libraries('ws'), '^(node:)?https?$']),
    sees('protocols-see-wire-and-the-port', 'server/protocols/', [...SHARED, 'wire/', 'server/platform/db/outage']),
    forbids('protocols-never-see-the-database', ['server/protocols/'], libraries('kysely|better-sqlite3|pg')),
    sees('server-never-sees-the-console', 'server/', [...SHARED, 'wire/', 'simulator/']),
    forbids('only-the-demo-simulates', ['server/(?!demo/)'], '^src/simulator/'),

    sees('console-never-sees-the-server', 'console/', SHARED),
    sees('owner-app-stands-apart', 'owner-app/', SHARED),
    forbids('owner-app-stays-light', ['owner-app/'], libraries('antd|echarts|zod|i18next|dayjs')),
    sees('kit-knows-no-screen', 'console/kit/', SHARED),
    sees('shell-sees-the-kit', 'console/shell/', [...SHARED, 'console/kit/']),
    sees('pages-see-the-kit', 'console/pages/', [...SHARED, 'console/kit/']),

    forbids(
      'only-main-knows-the-showcase',
      ['(?!console/pages/showcase/|console/main\\.tsx$)'],
      '^src/console/pages/showcase/',
    ),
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
