/** A number with its sign, as counts and EVs are written. @param {number} value */
export function signed(value, digits = 0) {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : (value < 0 ? "−" : "+") + size;
}
