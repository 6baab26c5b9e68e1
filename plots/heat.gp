# A heat map. The data has a row for each cell that can occur: its two positions and its value.

unset grid
unset key
unset logscale y
set xrange [x_low - 0.5 : x_high + 0.5]
set yrange [-0.5 : series - 0.5]
set cbrange [y_low : y_high]
if (logarithmic) { set logscale cb; unset mcbtics }
set format cb "%g%%"
set cblabel value_label textcolor rgb ink
set cbtics textcolor rgb ink
set colorbox noborder
if (series > 20) { set ytics font small }

# Viridis, whose lightness rises evenly.
set palette defined (0 "#440154", 1 "#414487", 2 "#2a788e", 3 "#22a884", 4 "#7ad151", 5 "#fde725")

plot data using 1:2:(0.48):(0.48):3 with boxxyerror fill solid 1 noborder linecolor palette
