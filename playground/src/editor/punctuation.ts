// A phone's keyboard may curl quotes and join hyphens as they are typed, and Prolog reads neither.

export const straightened = (typed: string): string =>
  typed.replace(/[‘’‚]/g, "'").replace(/[“”„]/g, '"').replaceAll("—", "--");
