/** Pairs as a query that a person can read: only what would break it is escaped. */
export function queryOf(pairs) {
  const escaped = (text) => encodeURIComponent(text).replace(/%(2F|2C|3D|3A|40)/g, decodeURIComponent);
  return pairs.map(([name, value]) => `${encodeURIComponent(name)}=${escaped(value)}`).join("&");
}
