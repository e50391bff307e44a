import typography from "@tailwindcss/typography";
import type { Config } from "tailwindcss";

const token = (name: string): string => `var(--${name})`;
const tone = (name: string): Record<string, string> => ({
  DEFAULT: token(name),
  soft: token(`${name}-soft`),
});

// These are the only colours. src/ui/tokens.css gives each a light and a dark value, so no class needs `dark:`.
export default {
  theme: {
    colors: {
      transparent: "transparent",
      current: "currentColor",
      white: "#fff",
      canvas: token("canvas"),
      surface: token("surface"),
      raised: token("raised"),
      subtle: token("subtle"),
      scrim: token("scrim"),
      line: { DEFAULT: token("line"), strong: token("line-strong") },
      ink: token("ink"),
      muted: token("muted"),
      faint: token("faint"),
      accent: { ...tone("accent"), solid: token("accent-solid") },
      ok: tone("ok"),
      warning: tone("warning"),
      danger: { ...tone("danger"), solid: token("danger-solid") },
    },
    extend: {
      fontFamily: { sans: ['"Inter Variable"', "system-ui", "sans-serif"] },
      fontSize: { sm: ["0.8125rem", "1.25rem"], base: ["0.875rem", "1.375rem"], lg: ["1rem", "1.5rem"] },
      boxShadow: { control: token("shadow-control"), overlay: token("shadow-overlay") },
      keyframes: { appear: { from: { opacity: "0" } } },
      animation: { appear: "appear 120ms ease-out" },
    },
  },
  plugins: [typography],
} satisfies Config;
