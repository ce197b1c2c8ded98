import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      // tsc knows which globals there are.
      "no-undef": "off",
      eqeqeq: "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"].map((property) => ({
          property,
          message: "Text from devices and users must stay text.",
        })),
      ],
    },
  },
];
