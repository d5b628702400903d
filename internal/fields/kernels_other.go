//go:build !amd64 || purego

package fields

func bestFollowFunc() followFunc { return followSteps }

func bestWalkFunc() walkFunc { return walkLegs }
