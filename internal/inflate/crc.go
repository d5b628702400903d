package inflate

import "hash/crc32"

// A CRC-32 is a polynomial modulo crc32.IEEE, with the coefficient of x⁰ in its highest bit.
const (
	polynomialOne = 1 << 31
	polynomialX8  = polynomialOne >> 8
)

// joinCRCs returns the CRC-32 of two texts in a row. Each byte of the second multiplies that of the first by x⁸.
func joinCRCs(first, second uint32, secondSize int) uint32 {
	factor := uint32(polynomialX8)
	for ; secondSize > 0; secondSize >>= 1 {
		if secondSize&1 != 0 {
			first = multiply(first, factor)
		}
		factor = multiply(factor, factor)
	}
	return first ^ second
}

func multiply(a, b uint32) (product uint32) {
	for ; a != 0; a <<= 1 {
		if a&polynomialOne != 0 {
			product ^= b
		}
		b = b>>1 ^ b&1*crc32.IEEE // times x
	}
	return product
}
