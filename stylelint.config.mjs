/** @file Holds the styles to the browsers that package.json lists. Each plugin knows features that the other misses. */

export default {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/browser-compat": [true, { allow: { prefix: true, partialImplementation: true } }],
    // Only desktop Safari lacks `touch-action`, and it has no touch screen.
    "plugin/no-unsupported-browser-features": [true, { ignorePartialSupport: true, ignore: ["css-touch-action"] }],
    // Neither plugin looks inside a custom property.
    "function-disallowed-list": ["light-dark", "color-mix"],
  },
};
