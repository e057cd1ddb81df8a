"""The link to the LED strip: its wire formats, the serial client and the microcontroller's source."""
