# Curves. After the position, the data has four columns a series: exact, sampled, and the two ends
# of the interval. Exact values are joined by a line, and sampled ones are points with intervals.

margin = (x_high - x_low) * 0.02 + 0.2
set xrange [x_low - margin : x_high + margin]
set yrange [y_low : y_high]
set errorbars 0.8
at(i, k) = column(4 * i - 3 + k)

# A size of 0 would hide a point too, but MediaWiki's renderer refuses the SVG that it makes.
hidden = 0.01
size = (x_count > 60 ? hidden : png ? 1.1 : 0.6)

# Shapes and dashes differ too, so that series that coincide, or are printed in grey, can be told apart.
shape(i) = int(word("7 4 9 12 11 6 5 8", (i - 1) % 8 + 1))
dash(i) = (i - 1) % 5 + 1

plot for [i = 1:series] data using 1:(sampled[i] ? at(i, 2) : NaN):(at(i, 3)):(at(i, 4)) \
         with yerrorbars pointtype shape(i) pointsize size linecolor rgb colour(i) \
         title (sampled[i] ? (names[i] eq "" ? "sampled" : names[i]) : ""), \
     for [i = 1:series] data using 1:(at(i, 1)) \
         with linespoints linewidth 2 dashtype dash(i) pointtype shape(i) \
         pointsize (sampled[i] ? hidden : size) linecolor rgb (sampled[i] && series == 1 ? ink : colour(i)) \
         title (!sampled[i] ? names[i] : i == first_sampled ? "exact" : "")
