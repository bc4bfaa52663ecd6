// Bundles CodeMirror into one file, so that installing pretrans needs neither Node nor a network.
// To rebuild it, run this in this folder: npm ci && npm run build
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const VENDOR = "../page/vendor";

const { metafile } = await build({
  entryPoints: ["exports.mjs"],
  outfile: `${VENDOR}/codemirror.js`,
  bundle: true,
  format: "esm",
  minify: true,
  metafile: true,
  banner: { js: "// CodeMirror, built by studio/bundle/build.mjs. See LICENCES.txt." },
});

const folders = Object.keys(metafile.inputs).map(
  (file) => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0],
);
const licences = [...new Set(folders.filter(Boolean))].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync(`${VENDOR}/LICENCES.txt`, licences.join(`\n${"-".repeat(72)}\n\n`));
