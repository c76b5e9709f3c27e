// From where an address can be opened, as far as its name tells.

export const REACH = { computer: 0, home: 1, anywhere: 2 };

const COMPUTER = /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const HOME_ADDRESS = /^(10|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254)\.[\d.]+$|^\[f[cde]/;
const HOME_NAME = /^[\w-]+$|\.(local|lan|home|internal|home\.arpa|fritz\.box)$/;

/** @param {string} address */
export function reachOf(address) {
  const { hostname } = new URL(address);
  if (COMPUTER.test(hostname)) return REACH.computer;
  return HOME_ADDRESS.test(hostname) || HOME_NAME.test(hostname) ? REACH.home : REACH.anywhere;
}

/** A quick tunnel has a new address at each start. @param {string} address */
export const isTemporary = (address) => new URL(address).hostname.endsWith(".trycloudflare.com");
