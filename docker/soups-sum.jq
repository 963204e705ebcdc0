# jq -s -f docker/soups-sum.jq adds up the replies of soup searches over separate ranges.
# Kubernetes may run one index twice, so a repeated reply counts once.
unique
| if map(.symmetry) | unique | length > 1
  then error("The replies are of different symmetries.") else . end
| if [.[] | .longest[].soup, .unsettled[]] | length > (unique | length)
  then error("Two replies hold the same soup, so their ranges overlap.") else . end
| {
  soups: map(.soups) | add,
  symmetry: .[0].symmetry,
  census: map(.census[])
    | group_by(.apgcode)
    | map(min_by(.first) + { count: map(.count) | add })
    | sort_by(-.count, .apgcode == null, .apgcode),
  longest: map(.longest[]) | sort_by(-.lifespan, .soup) | .[:10],
  unsettled: map(.unsettled[]) | sort
}
